# A game's dedicated server. docs/reference/servers.md describes it. From the root of the checkout:
#   docker build -f deploy/Dockerfile -t weft-dungeon:0.1 .

FROM debian:12-slim AS build
ARG GAME=dungeon
WORKDIR /weft
COPY . .
RUN ./dev build "$GAME" && deploy/stage "$GAME" /stage

FROM debian:12-slim
COPY --from=build /stage /opt/game
RUN apt-get update \
    && xargs -a /opt/game/packages apt-get install -y --no-install-recommends \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -o 1000 /data
USER 1000
WORKDIR /data
EXPOSE 7777/udp
# No shell, so that the server itself gets SIGTERM, and saves.
ENTRYPOINT ["/opt/game/server"]
CMD ["--serve", "7777", "--save", "/data/world.save"]
