from ansible_collections.torchyard.gpu.plugins.module_utils.packages import ledger
from ansible_collections.torchyard.gpu.plugins.module_utils.packages.model import Transaction


def test_only_what_was_added_and_is_still_there_is_listed(tmp_path):
    file = tmp_path / "ledger.json"
    ledger.enter(Transaction(added=["gcc", "make"], changed=["libc6"]), "tools", file)
    ledger.enter(Transaction(added=["rocblas"], removed=["make"]), "toolkit", file)
    assert (ledger.added_for(["tools"], file), ledger.added_for(["toolkit", "driver"], file)) == (["gcc"], ["rocblas"])
    ledger.enter(Transaction(removed=["gcc", "rocblas"]), "tools", file)
    assert not file.exists()
