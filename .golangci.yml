version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usetesting
  settings:
    misspell:
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true
    # The boundaries between packages. docs/architecture.md explains them.
    depguard:
      rules:
        only-the-client-draws:
          files:
            - $all
            - "!**/client/scene/**"
            - "!**/client/sound/**"
            - "!**/client/ui/**"
            - "!**/cmd/game/**"
            - "!**/examples/beacons/**"
          deny:
            - { pkg: github.com/hajimehoshi/ebiten, desc: only drawing and UI packages link graphics }
            - { pkg: github.com/ebitenui, desc: only drawing and UI packages link graphics }
            - { pkg: github.com/farfield-engine/farfield/client/scene, desc: it links graphics }
            - { pkg: github.com/ebitengine/oto, desc: only the sound package opens a device }
            - { pkg: github.com/farfield-engine/farfield/client/sound, desc: it links audio }
            - { pkg: github.com/farfield-engine/farfield/client/ui, desc: it links graphics }
        systems-do-no-io:
          files: ["**/ecs/**", "!$test"]
          deny:
            - { pkg: net, desc: systems know nothing of sockets }
            - { pkg: database/sql, desc: systems know nothing of SQL }
            - { pkg: github.com/farfield-engine/farfield/protocol/transport, desc: systems know nothing of sockets }
            - { pkg: github.com/farfield-engine/farfield/world/store, desc: systems save through the world }
            - { pkg: github.com/farfield-engine/farfield/server, desc: the server drives the systems }
        world-has-no-rules:
          files: ["**/world/**", "!$test", "!**/worldtest/**"]
          deny:
            - { pkg: github.com/farfield-engine/farfield/ecs/systems, desc: the world knows no game rules }
            - { pkg: github.com/farfield-engine/farfield/protocol, desc: the world knows no connections }
            - { pkg: github.com/farfield-engine/farfield/server, desc: the server drives the world }
            - { pkg: github.com/farfield-engine/farfield/cluster, desc: the world reaches other nodes through Peers }
            - { pkg: github.com/farfield-engine/farfield/assets/demo, desc: the engine names no game }
        store-has-no-ecs:
          files: ["**/world/store/**"]
          deny:
            - { pkg: github.com/yohamta/donburi, desc: the store knows nothing of the ECS }
            - { pkg: github.com/farfield-engine/farfield/ecs, desc: the store knows nothing of the ECS }
        assets-have-no-instances:
          files: ["**/assets/**", "!$test"]
          deny:
            - { pkg: github.com/farfield-engine/farfield/world$, desc: content knows nothing of instances }
            - { pkg: github.com/farfield-engine/farfield/ecs, desc: content knows nothing of instances }
        client-has-no-store:
          files: ["**/client/**", "!$test"]
          deny:
            - { pkg: github.com/farfield-engine/farfield/world$, desc: a client sees the world through feeds }
            - { pkg: github.com/farfield-engine/farfield/world/store, desc: a client sees the world through feeds }
            - { pkg: github.com/farfield-engine/farfield/server, desc: a client sees the world through feeds }
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/farfield-engine/farfield]
