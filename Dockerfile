# The server, with the browser client inside. docs/installing.md says how to run it.
FROM golang:1.27 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ENV CGO_ENABLED=0
RUN go generate ./server/web \
 && go build -trimpath -ldflags='-s -w' -o /image/usr/bin/headless ./cmd/headless \
 && go run ./internal/notices /image/NOTICES.txt \
 && mkdir /empty

FROM scratch
COPY --from=build /image /src/LICENSE /
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build --chown=65532:65532 /empty /data
COPY --from=build --chown=65532:65532 /empty /tmp
USER 65532:65532
ENV FARFIELD_DATA=/data FARFIELD_LISTEN=:7777 XDG_CACHE_HOME=/data/cache
VOLUME /data
EXPOSE 7777
ENTRYPOINT ["headless"]
