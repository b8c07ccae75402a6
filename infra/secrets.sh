#!/bin/sh
# Prints a new .env for compose.yaml:  (umask 077; infra/secrets.sh > infra/.env)
set -eu
for name in POSTGRES_PASSWORD AIRFLOW_DB_PASSWORD STORE_PASSWORD AIRFLOW_SECRET PORTAL_SECRET VLLM_API_KEY; do
  echo "$name=$(openssl rand -hex 32)"
done
echo "AIRFLOW_FERNET_KEY=$(openssl rand -base64 32 | tr '+/' '-_')"
cat <<'END'

# Fill these in. Paths are absolute.
DEFINITIONS=
PORTAL_ACCESS=
PORTAL_URL=
OIDC_ISSUER=
OIDC_CLIENT_ID=
OIDC_CLIENT_SECRET=
END
