# From the repository's root: docker build -f deploy/Dockerfile -t photocracy .
FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt '/source[s3]' \
    && rm -r /source \
    && useradd --system --create-home --home-dir /data photocracy

USER photocracy
ENV PHOTOCRACY_DATA=/data
VOLUME /data
EXPOSE 8000
CMD ["photocracy", "serve", "--host", "0.0.0.0"]
