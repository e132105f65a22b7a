FROM python:3.12-slim
COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY companion /source/companion
COPY templates /source/templates
COPY static /source/static
RUN pip install --no-cache-dir -c /source/constraints.txt /source \
    && rm -r /source \
    && useradd --system --uid 10001 lorum \
    && install -d -o lorum -m 700 /data
USER lorum
ENV LORUM_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"]
CMD ["lorum", "serve", "--host", "0.0.0.0"]
