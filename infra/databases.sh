#!/bin/sh
# Run once by the PostgreSQL image. Airflow and the store each get a database and a role of their own.
psql -v ON_ERROR_STOP=1 --username "$POSTGRES_USER" <<'SQL'
\getenv airflow AIRFLOW_DB_PASSWORD
\getenv store STORE_PASSWORD
CREATE ROLE airflow LOGIN PASSWORD :'airflow';
CREATE ROLE tieout LOGIN PASSWORD :'store';
CREATE DATABASE airflow OWNER airflow;
CREATE DATABASE tieout OWNER tieout;
REVOKE CONNECT ON DATABASE airflow, tieout FROM PUBLIC;
SQL
