# goreleaser release --snapshot --clean   builds everything into dist/.
version: 2
project_name: farfield

before:
  hooks:
    - go generate ./server/web
    - go run ./internal/notices packaging/NOTICES.txt

builds:
  - &program
    id: headless
    binary: headless
    main: ./cmd/headless
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/farfield-engine/farfield/internal/cli.release={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    # To save time, .ci/install drops the lines that are marked.
    targets:
      - linux_amd64
      - linux_arm64 # only in a release
      - windows_amd64
      - windows_arm64 # only in a release
      - darwin_amd64 # only in a release
      - darwin_arm64 # only in a release
  - <<: *program
    id: game
    binary: game
    main: ./cmd/game

archives:
  - wrap_in_directory: true
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - LICENSE
      - CONTRIBUTING.md
      - docs
      - { src: packaging/NOTICES.txt, strip_parent: true }

nfpms:
  - formats: [deb]
    section: games
    license: MIT
    maintainer: Farfield <farfield@example.invalid>
    description: |-
      engine for persistent, shared 2D worlds
      The server, which runs as a systemd service, and the desktop client.
    dependencies: [adduser]
    # Only the client needs these.
    suggests: [libgl1, libx11-6, libxcursor1, libxi6, libxinerama1, libxrandr2, libxxf86vm1]
    contents:
      - { src: packaging/debian/farfield.service, dst: /lib/systemd/system/farfield.service }
      - { src: packaging/debian/farfield.toml, dst: /etc/farfield/farfield.toml, type: config|noreplace, file_info: { mode: 0640 } }
      - { src: LICENSE, dst: /usr/share/doc/farfield/copyright }
      - { src: packaging/NOTICES.txt, dst: /usr/share/doc/farfield/NOTICES.txt }
      - { src: README.md, dst: /usr/share/doc/farfield/README.md }
      - { src: CONTRIBUTING.md, dst: /usr/share/doc/farfield/CONTRIBUTING.md }
      - { src: docs, dst: /usr/share/doc/farfield/docs, type: tree }
    scripts:
      postinstall: packaging/debian/postinst
      preremove: packaging/debian/prerm
      postremove: packaging/debian/postrm

snapshot:
  # The time makes a later build an upgrade to apt.
  version_template: "{{ .Version }}+{{ .CommitTimestamp }}.{{ .ShortCommit }}"

changelog:
  disable: true
