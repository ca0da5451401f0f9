"""Record transformers' log-probabilities, which the fp32 graphs are tested against.

Run it where transformers and PyTorch are installed:  python scripts/record_reference.py
"""

import json
from pathlib import Path

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

OUT = Path(__file__).parents[1] / "tests" / "data" / "reference.json"
SENTENCES = {
    # "We must finish this {} by tomorrow."; "The weather is very {} today."
    "google-bert/bert-base-chinese": ["我們明天以前必須完成這項{}務。", "今天天气很{}。"],
    # "He took {} and resigned."; "I drink {} every morning."
    "FacebookAI/xlm-roberta-base": ["彼は {} を取って辞任した。", "毎朝 {} を飲みます。"],
    "FacebookAI/roberta-base": ["I need a cup of {} coffee.", "The committee will {} the matter next week."],
}


def main() -> None:
    cases = []
    for name, sentences in SENTENCES.items():
        tokenizer, model = (
            AutoTokenizer.from_pretrained(name),
            AutoModelForMaskedLM.from_pretrained(name).eval(),
        )
        for sentence in sentences:
            ids = tokenizer(sentence.format(tokenizer.mask_token))["input_ids"]
            row = ids.index(tokenizer.mask_token_id)
            with torch.inference_mode():
                logs = model(torch.tensor([ids])).logits[0, row].log_softmax(-1)
            pieces = [*logs.topk(5).indices.tolist(), 1000, 5000, 20000]
            plain = sentence.format("")
            cases.append(
                {"model": name, "ids": ids, "row": row, "pieces": pieces}
                | {"logs": [round(logs[piece].item(), 5) for piece in pieces]}
                | {
                    "text": " ".join(plain.split()),
                    "text_ids": tokenizer(" ".join(plain.split()))["input_ids"],
                }
            )
    lines = ",\n".join(json.dumps(case, ensure_ascii=False) for case in cases)
    OUT.write_text(f"[\n{lines}\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
