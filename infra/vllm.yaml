# Settings for the model server:  vllm serve MODEL --config infra/vllm.yaml
# An API key leaves some of vLLM's routes open, so keep the port private.
host: 127.0.0.1
port: 8000
# A prompt is a few short examples and one sentence.
max-model-len: 8192  # --compose sends two examples and a whole report
