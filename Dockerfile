FROM python:3.13-slim
ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 FIWEB_DATA_DIR=/data NUMBA_CACHE_DIR=/data/numba

# The image has no compiler, so every package must come as a wheel.
COPY requirements.lock /src/
RUN pip install --require-hashes --no-deps --only-binary :all: --requirement /src/requirements.lock
COPY . /src
RUN pip install --no-deps /src \
 && useradd --uid 1000 --create-home fiweb \
 && install --directory --owner fiweb --mode 700 /data

USER fiweb
WORKDIR /home/fiweb
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["fiweb", "health", "web"]
CMD ["fiweb", "serve", "--host", "0.0.0.0"]
