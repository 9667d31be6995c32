# One image for servers and workers. Build it from the repository's root:
#     docker build -f contrib/deploy/Dockerfile -t forge .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
# Each package by its path, so that pip looks none of Forge's names up on a registry.
RUN python -m venv /opt/forge \
    && /opt/forge/bin/pip install --no-cache-dir --constraint constraints.txt . plugins/*

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install --yes --no-install-recommends bubblewrap git \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home forge \
    && install --directory --owner forge --mode 700 /srv/sandboxes
COPY --from=build /opt/forge /opt/forge
COPY contrib/deploy/forge.toml /etc/forge/forge.toml
ENV PATH=/opt/forge/bin:$PATH FORGE_CONFIG=/etc/forge/forge.toml
USER forge
WORKDIR /home/forge
EXPOSE 8790
ENTRYPOINT ["forge"]
CMD ["serve", "--host", "0.0.0.0"]
