ARG BASE=python:3.13-slim
FROM $BASE

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir --only-binary=:all: -r requirements.txt \
    && useradd --uid 1000 --no-create-home tilehall \
    && install -d -o tilehall -g tilehall -m 777 /data
COPY app.py .
COPY games games
COPY templates templates
COPY static static
# Any --user can read the code, whatever the checkout's modes, and write to a fresh volume.
RUN chmod -R a+rX /app

ENV TILEHALL_DATA=/data TILEHALL_CONTAINER=1 PYTHONUNBUFFERED=1
USER 1000
VOLUME /data
EXPOSE 2048
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["python", "-c", \
    "import http.client, os; env = os.environ.get; \
port = next(filter(str.isdigit, [env('TILEHALL_PORT', ''), env('PORT', ''), '2048'])); \
server = http.client.HTTPConnection('127.0.0.1', int(port)); \
server.request('GET', '/healthz'); raise SystemExit(server.getresponse().status != 200)"]
ENTRYPOINT ["python", "app.py"]
