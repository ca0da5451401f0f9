"""The masked language model, on ONNX Runtime. Knows pieces and passages, and nothing of corpora."""
