FROM python:3.11-slim
COPY . /tmp/nextwar
RUN pip install --no-cache-dir /tmp/nextwar \
    && rm -rf /tmp/nextwar \
    && useradd --system --uid 10001 nextwar \
    && install -d -o nextwar -m 0700 /data
USER nextwar
WORKDIR /data
# There is no VOLUME: the next container would not find an unnamed one, so `serve` asks for `-v NAME:/data` instead.
ENV NEXTWAR_DB=/data/nextwar.db
ENTRYPOINT ["nextwar"]
CMD ["serve"]
