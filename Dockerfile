FROM python:3.12-slim
COPY . /src
RUN pip install --no-cache-dir -c /src/requirements/base.txt /src \
    && rm -r /src \
    && useradd --system naus \
    && install -d -o naus -m 700 /data
USER naus
ENV NAUS_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["naus"]
CMD ["serve", "--host", "0.0.0.0", "--no-browser"]
