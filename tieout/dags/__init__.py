"""Airflow DAGs. Parsing reads only YAML; Spark, SQL and the model load inside tasks."""
