# One image for Airflow, Spark and the portal, so that drivers and executors run the same code.
#   docker build -f infra/Dockerfile -t tieout .
FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        default-jre-headless fonts-noto-cjk libpostgresql-jdbc-java procps tini \
    && rm -rf /var/lib/apt/lists/*

COPY . /src
RUN pip install --no-cache-dir --constraint /src/infra/constraints.txt '/src[airflow,duckdb,mysql,postgres]' \
    && useradd --uid 50000 --create-home tieout \
    && install -d -o tieout -m 700 /var/lib/tieout /var/lib/airflow

ENV TIEOUT_HOME=/var/lib/tieout \
    SPARK_CONF_DIR=/src/infra/spark \
    AIRFLOW_HOME=/var/lib/airflow \
    AIRFLOW__CORE__DAGS_FOLDER=/src/dags \
    AIRFLOW__CORE__LOAD_EXAMPLES=false
USER tieout
WORKDIR /home/tieout
ENTRYPOINT ["tini", "--"]
CMD ["tieout", "--help"]
