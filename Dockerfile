FROM python:3.13-slim
ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 FIWEB_DATA_DIR=/data NUMBA_CACHE_DIR=/data/numba

COPY requirements.lock /src/
RUN pip install --require-hashes --no-deps --requirement /src/requirements.lock
COPY . /src
RUN pip install --no-deps /src && useradd --create-home fiweb && install -d -o fiweb /data

USER fiweb
WORKDIR /home/fiweb
EXPOSE 8000
CMD ["fiweb", "serve", "--host", "0.0.0.0"]
