# twinmap for the OAEI. `twinmap package docker` builds, saves and checks it; see docs/oaei.md.

# Any Debian or Ubuntu image whose python3 is 3.11 to 3.13 and has the venv module.
ARG BASE_IMAGE=python:3.11-slim

FROM ${BASE_IMAGE} AS build
# To pack torch too, for the published method: the CPU index's address, from PyTorch's install page.
ARG TORCH_INDEX=
COPY . /source
RUN python3 -m venv /opt/twinmap/python \
 && /opt/twinmap/python/bin/python -I /source/melt_descriptor/packaging/install.py \
    /source /opt/twinmap "${TORCH_INDEX}"
# AML writes into its own folder.
RUN if [ -d /opt/twinmap/aml ]; then chmod -R a+rwX /opt/twinmap/aml; fi

FROM ${BASE_IMAGE} AS runtime
# tini reaps the JVMs that a cancelled match leaves without a parent.
RUN apt-get update \
 && apt-get install -y --no-install-recommends tini \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --create-home --uid 10001 twinmap
COPY --from=build /opt/twinmap /opt/twinmap
USER 10001
WORKDIR /home/twinmap
# This fails unless the user can load the models and find LogMap without the network.
RUN sh /opt/twinmap/twinmap.sh fetch --base logmap
ENTRYPOINT ["tini", "-s", "--", "sh", "/opt/twinmap/twinmap.sh"]

FROM runtime AS hobbit
CMD ["hobbit"]

FROM runtime AS melt
EXPOSE 8080
CMD ["serve", "--host", "0.0.0.0", "--port", "8080"]
