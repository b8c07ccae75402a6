# Tieout on one host with an NVIDIA GPU. docs/operations.md says how to fill in .env.
name: tieout

x-tieout: &tieout
  image: tieout
  build: {context: .., dockerfile: infra/Dockerfile}
  restart: unless-stopped

x-store: &store
  TIEOUT_STORE: postgresql+psycopg://tieout:${STORE_PASSWORD:?}@postgres/tieout

x-airflow-settings: &airflow-settings
  AIRFLOW__DATABASE__SQL_ALCHEMY_CONN: postgresql+psycopg://airflow:${AIRFLOW_DB_PASSWORD:?}@postgres/airflow
  AIRFLOW__CORE__EXECUTOR: LocalExecutor
  AIRFLOW__CORE__PARALLELISM: 4
  AIRFLOW__CORE__FERNET_KEY: ${AIRFLOW_FERNET_KEY:?}
  AIRFLOW__CORE__EXECUTION_API_SERVER_URL: http://airflow:8080/execution/
  AIRFLOW__API__SECRET_KEY: ${AIRFLOW_SECRET:?}
  AIRFLOW__API_AUTH__JWT_SECRET: ${AIRFLOW_SECRET:?}
  TIEOUT_DEFINITIONS: /definitions

x-airflow: &airflow
  <<: *tieout
  environment: *airflow-settings
  networks: [data]
  volumes:
    - airflow:/var/lib/airflow
    - ${DEFINITIONS:?}:/definitions:ro
  depends_on:
    migrate: {condition: service_completed_successfully}

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
      AIRFLOW_DB_PASSWORD: ${AIRFLOW_DB_PASSWORD:?}
      STORE_PASSWORD: ${STORE_PASSWORD:?}
    networks: [data]
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./databases.sh:/docker-entrypoint-initdb.d/databases.sh:ro
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 5s
      retries: 20

  migrate:
    <<: *airflow
    restart: "no"
    command: [airflow, db, migrate]
    depends_on:
      postgres: {condition: service_healthy}

  airflow:
    <<: *airflow
    command: [airflow, api-server]
    ports: ["127.0.0.1:8081:8080"]

  dag-processor:
    <<: *airflow
    command: [airflow, dag-processor]

  # Tasks run here, so this is the Spark driver and the model's only client.
  scheduler:
    <<: *airflow
    command: [airflow, scheduler]
    env_file: [{path: sources.env, required: false}]
    environment:
      <<: [*airflow-settings, *store]
      TIEOUT_SPARK_MASTER: spark://spark:7077
      TIEOUT_VLLM_URL: http://vllm:8000
      TIEOUT_VLLM_API_KEY: ${VLLM_API_KEY:?}
      TIEOUT_MODEL_LANGUAGES: en,zh
      TIEOUT_PORTAL_URL: ${PORTAL_URL:?}
    networks: [data, spark, model]
    volumes:
      - airflow:/var/lib/airflow
      - runs:/var/lib/tieout
      - ${DEFINITIONS:?}:/definitions:ro

  spark:
    <<: *tieout
    command: [spark-class, org.apache.spark.deploy.master.Master, --host, spark]
    networks: [spark]

  spark-worker:
    <<: *tieout
    command: [spark-class, org.apache.spark.deploy.worker.Worker, --work-dir, /tmp/work, "spark://spark:7077"]
    environment:
      SPARK_WORKER_OPTS: -Dspark.worker.cleanup.enabled=true
    deploy: {replicas: 2}
    networks: [spark]
    volumes: ["runs:/var/lib/tieout"]
    depends_on: [spark]

  portal:
    <<: *tieout
    command: [tieout, serve, --host, 0.0.0.0, --port, "8080"]
    environment:
      <<: *store
      TIEOUT_PORTAL_URL: ${PORTAL_URL:?}
      TIEOUT_PORTAL_OIDC_ISSUER: ${OIDC_ISSUER:?}
      TIEOUT_PORTAL_OIDC_CLIENT_ID: ${OIDC_CLIENT_ID:?}
      TIEOUT_PORTAL_OIDC_CLIENT_SECRET: ${OIDC_CLIENT_SECRET:?}
      TIEOUT_PORTAL_SECRET: ${PORTAL_SECRET:?}
      TIEOUT_PORTAL_ACCESS: /access.yaml
    networks: [data]
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["${PORTAL_ACCESS:?}:/access.yaml:ro"]
    depends_on:
      postgres: {condition: service_healthy}

  # An API key leaves some of vLLM's routes open, so it has no port and shares a network with one service.
  vllm:
    image: vllm/vllm-openai:v0.36.0
    restart: unless-stopped
    command: ["${MODEL:-Qwen/Qwen3-8B}", --config, /vllm.yaml, --host, 0.0.0.0]
    environment:
      VLLM_API_KEY: ${VLLM_API_KEY:?}
      VLLM_NO_USAGE_STATS: 1
    shm_size: 8gb
    networks: [model]
    volumes:
      - models:/root/.cache/huggingface
      - ./vllm.yaml:/vllm.yaml:ro
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]

networks: {data: {}, spark: {}, model: {}}
volumes: {postgres: {}, airflow: {}, runs: {}, models: {}}
