"""The image model as transformers runs it, on one core."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from recommender.engine.kernels import unit_rows
from recommender.pictures.model_files import RELEASE


class Reference:
    def __init__(self) -> None:
        import torch
        import transformers

        torch.set_num_threads(1)
        torch.set_grad_enabled(False)
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._model, self._tokenizer, self._processor = (
            kind.from_pretrained(RELEASE.repository, revision=RELEASE.revision)
            for kind in (transformers.AutoModel, transformers.AutoTokenizer, transformers.SiglipImageProcessorPil)
        )

    def tokens(self, text: str):
        options = {"padding": "max_length", "max_length": 64, "truncation": True, "return_tensors": "pt"}
        return self._tokenizer([text.lower()], **options).input_ids

    def texts(self, texts: Sequence[str]) -> np.ndarray:
        """One at a time, as queries come."""
        outputs = (self._model.text_model(input_ids=self.tokens(text)) for text in texts)
        return unit_rows(np.vstack([output.pooler_output.numpy() for output in outputs]))

    def pictures(self, images: Sequence[Image.Image]) -> np.ndarray:
        """Laid out as ours: the pooled output, then the mean patch. In batches, which suits PyTorch."""
        rows = []
        for start in range(0, len(images), 4):
            output = self._model.vision_model(**self._processor(images[start : start + 4], return_tensors="pt"))
            halves = output.pooler_output, output.last_hidden_state.mean(dim=1)
            rows.append(np.hstack([unit_rows(half.numpy()) for half in halves]))
        return np.vstack(rows)
