"""Translate the CUDA sources to HIP. Like the real script, it adds files and edits tracked ones, in submodules too."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TRANSLATIONS = {
    "aten/cuda/scale.cu": "aten/hip/scale.hip",
    "aten/cuda/context.h": "aten/cuda/context.h",
    "third_party/kernels/runtime.h": "third_party/kernels/runtime.h",
}

for source, destination in TRANSLATIONS.items():
    text = (ROOT / source).read_text().replace("cuda_runtime.h", "hip/hip_runtime.h").replace("cudaStream", "hipStream")
    target = ROOT / destination
    target.parent.mkdir(exist_ok=True)
    if not target.exists() or target.read_text() != text:
        target.write_text(text)
    print(f"{source} -> {destination} [ok]")
print("Successfully preprocessed all matching files.")
