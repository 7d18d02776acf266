import gguf
import pytest

from tests.vllm_sidecar import tiny_model
from vllm_sidecar.weights import Unusable, obtain


def ignore(*_, **__):
    pass


def test_rotary_rows_are_interleaved_within_each_head(tmp_path):
    weights = obtain(str(tiny_model.write_folder(tmp_path / "tiny")), tmp_path / "cache", ignore)
    tensor = next(tensor for tensor in gguf.GGUFReader(weights.path).tensors if tensor.name == "blk.0.attn_q.weight")
    rows = gguf.dequantize(tensor.data, tensor.tensor_type)[:, 0].round().tolist()
    assert (rows[:4], rows[32:36]) == ([0, 16, 1, 17], [32, 48, 33, 49])


def test_damaged_weights_leave_nothing_that_passes_for_a_model(tmp_path):
    folder = tiny_model.write_folder(tmp_path / "tiny")
    (folder / "model.safetensors").write_bytes(tiny_model.safetensors()[:-100])
    with pytest.raises(Unusable, match="cannot be converted"):
        obtain(str(folder), tmp_path / "cache", ignore)
    assert list(tmp_path.rglob("*.gguf")) == []


@pytest.mark.parametrize("name", ["/nowhere/model.gguf", "model.gguf", "./models/model.gguf", "models/model.gguf"])
def test_a_missing_file_is_not_taken_for_a_hub_name(tmp_path, name):
    with pytest.raises(Unusable, match="no such file"):
        obtain(name, tmp_path, ignore)
