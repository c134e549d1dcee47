# From the project's root: docker build -f deploy/Dockerfile -t sellsword .
FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir /src \
    && install -m 755 /src/deploy/back-off /usr/local/bin/ \
    && useradd --uid 1000 sellsword \
    && install -d -o sellsword -m 700 /data

USER sellsword
ENV SELLSWORD_HOME=/data MPLCONFIGDIR=/tmp/matplotlib
WORKDIR /data
VOLUME /data
CMD ["back-off", "sellsword", "run"]
