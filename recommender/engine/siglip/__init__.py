"""SigLIP 2 (Tschannen and others, 2025) on ONNX Runtime. It puts pictures and texts in one space.

`conversion` turns the published files into a folder that `encoders` runs.
"""
