FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path . --root /out

FROM debian:bookworm-slim
COPY --from=build /out/bin/boonbane /usr/local/bin/boonbane
# For sslrootcert=system. The bots bring their own roots.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/ca-certificates.crt
WORKDIR /game
RUN boonbane init . && useradd --system --uid 999 boonbane && chown boonbane .
USER boonbane
ENTRYPOINT ["boonbane"]
CMD ["serve"]
