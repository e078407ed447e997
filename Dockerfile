FROM python:3.12-slim
WORKDIR /opt/dustup
COPY requirements.lock ./
RUN pip install --no-cache-dir --no-deps --require-hashes --requirement requirements.lock
COPY pyproject.toml README.md LICENSE ./
COPY src src
RUN pip install --no-cache-dir --no-deps . \
    && useradd --uid 1000 --create-home dustup \
    && install -d -o dustup -m 700 /data /copies
USER dustup
ENV DUSTUP_DB=/data/games.db
VOLUME ["/data", "/copies"]
EXPOSE 8040
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8040/healthz')"]
ENTRYPOINT ["dustup"]
CMD ["serve", "--host", "0.0.0.0", "--backups", "/copies"]
