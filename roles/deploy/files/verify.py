"""Check a release from inside its own Python, with no download. Runs on Python 3.6 and torch 1.6, and later.

The only argument is the release's description as JSON. Each check prints one line as it ends, so that a
crash leaves a trace of how far it got. `parts` chooses among the checks: `basic` are those that can stop a
rollback, and `wider` are the rest.
"""

import importlib.util
import json
import os
import random
import re
import sys
from typing import Any, Dict, List, Tuple

import cluster_checks
import deep_checks
import feature_checks
import image_checks
import multi_gpu_checks
import operator_checks
import package_checks
from checking import Project, Release, as_word, demand, load, passes, report, unless_waived

# The digits 0 to 9, three pixels wide and five high.
GLYPHS = (
    "111101101101111 010110010010111 111001111100111 111001111001111 101101111001001 "
    "111100111001111 111100111101111 111001001001001 111101111101111 111101111001111"
)


def recipe_checks(project: Project) -> Dict[str, Any]:
    """Run the `check` of a project's recipe, and return what it defines."""
    defined: Dict[str, Any] = {"demand": demand}
    exec(compile(project["check"] or "", f"the check of {project['name']}", "exec"), defined)
    return defined


def check_package(project: Project, release: Release) -> str:
    name, package = project["module"], load(project["module"])
    file = getattr(package, "__file__", None)  # a namespace package has none
    origin = os.path.dirname(os.path.realpath(file)) if file else os.path.realpath(next(iter(package.__path__)))
    version, is_extension = str(getattr(package, "__version__", "")), project["name"] in release.get("extensions", ())
    installed, planned = release["versions"].get(project["name"]), project["planned"]
    if installed or is_extension:
        # The name of a wheel from PyPI lacks the label that its package reports, and an extension may report anything.
        same = is_extension or installed in (version, version.partition("+")[0])
        demand(same, f"version {version} was imported from {origin}, not {installed}")
        home = release["checkout"] if name == "torch" and release.get("checkout") else release["path"]
        inside = (origin + os.sep).startswith(os.path.realpath(home) + os.sep)
        demand(inside, f"{origin} shadows the release's {name}; take it off PYTHONPATH")
    elif planned:
        demand(version.startswith(planned), f"the interpreter's {name} is now {version}, not {planned}")
    recipe_checks(project).get("loaded", lambda: None)()
    return f"{version or installed or 'a build'} from {origin}"


def check_backend(release: Release) -> str:
    version = load("torch").version
    hip, cuda = getattr(version, "hip", None), getattr(version, "cuda", None)
    backend = "rocm" if hip else "cuda" if cuda else "cpu"
    # A torch that was not compiled here may have a GPU backend that a CPU host leaves unused.
    spare = release["backend"] == "cpu" and release["method"] not in ("wheel", "develop")
    demand(backend == release["backend"] or spare, f"torch was built for {backend}, not {release['backend']}")
    return f"{backend} {hip or cuda or ''}".strip()


def check_gpus(release: Release) -> str:
    cuda = load("torch").cuda
    count = cuda.device_count() if cuda.is_available() else 0
    demand(count, "torch sees no GPU; check the driver, and this user's access to the device")
    # A release or container names its GPUs there if its build leaves one of the host's out.
    served = os.environ.get("ROCR_VISIBLE_DEVICES")
    wanted = min(release["device_count"], len(served.split(","))) if served else release["device_count"]
    demand(count >= wanted, f"torch sees {count} of the host's {wanted} GPUs")
    return ", ".join(cuda.get_device_name(index) for index in range(count))


def check_matrix_product(device: str) -> str:
    torch, size, numbers = load("torch"), 48, random.Random(0)
    # Products of small whole numbers are exact in every float format, and plain Python shares no code with torch.
    left, right = ([[numbers.randint(-8, 8) for column in range(size)] for row in range(size)] for side in "lr")
    expected = [[sum(a * b for a, b in zip(row, column)) for column in zip(*right)] for row in left]
    on_device = [torch.tensor(matrix, dtype=torch.float32, device=device) for matrix in (left, right)]
    demand(torch.mm(*on_device).cpu().numpy().tolist() == expected, "it differs from the exact result")

    torch.manual_seed(0)
    first, second = torch.randn(256, 256), torch.randn(256, 256)
    reference = torch.mm(first.double(), second.double())
    product = torch.mm(first.to(device), second.to(device)).cpu().double()
    error = ((product - reference).abs().max() / reference.abs().max()).item()
    demand(error < 5e-3, f"relative error {error:.1e} against the CPU in double precision")  # leaves room for TF32
    return f"exact on whole numbers; relative error {error:.1e} against the CPU in double precision"


def digits(count: int, numbers: random.Random) -> Tuple[Any, Any]:
    """Draw digits at random places on noisy 8 by 8 images."""
    torch = load("torch")
    labels = [numbers.randrange(10) for index in range(count)]
    images = []
    for label in labels:
        image = [[numbers.gauss(0, 0.1) for column in range(8)] for row in range(8)]
        top, left = numbers.randrange(4), numbers.randrange(6)
        for index, pixel in enumerate(GLYPHS.split()[label]):
            image[top + index // 3][left + index % 3] += int(pixel)
        images.append([image])
    return torch.tensor(images), torch.tensor(labels)


def check_cnn(device: str) -> str:
    torch, numbers = load("torch"), random.Random(0)
    nn = torch.nn
    torch.manual_seed(0)
    # MIOpen compiles batch norm's kernels on the host that runs them, from headers that the host may lack.
    features = [nn.Conv2d(1, 24, 5, padding=1), nn.BatchNorm2d(24), nn.ReLU(), nn.MaxPool2d(6)]
    model = nn.Sequential(*features, nn.Flatten(), nn.Linear(24, 10))
    model.to(device)
    optimiser = torch.optim.Adam(model.parameters(), lr=0.03)
    for images, labels in (digits(32, numbers) for step in range(150)):
        optimiser.zero_grad()
        nn.functional.cross_entropy(model(images.to(device)), labels.to(device)).backward()
        optimiser.step()

    model.eval()
    images, labels = digits(200, numbers)
    with torch.no_grad():
        scores = model(images.to(device)).cpu()
        reference = model.cpu()(images)
    right = (scores.argmax(1) == labels).sum().item()
    demand(right >= 180, f"only {right} of 200 unseen digits right after training")
    error = ((scores - reference).abs().max() / reference.abs().max()).item()
    demand(error < 1e-2, f"its scores differ from the CPU's by {error:.1e}")
    return f"{right} of 200 unseen digits right after training"


def devices_of(release: Release) -> List[str]:
    if release["backend"] == "cpu":
        return ["cpu"]
    if not passes("GPUs", check_gpus, release):
        return []
    return [f"cuda:{index}" for index in range(load("torch").cuda.device_count())]


def point_out_unknown(waived: List[str], own: List[str]) -> None:
    """Only a warning: the check that was meant still runs."""
    tables = (["CNN"], own, operator_checks.CHECKS, feature_checks.NAMES, image_checks.CHECKS, multi_gpu_checks.CHECKS)
    known = [as_word(name) for table in (*tables, cluster_checks.NAMES) for name in table]
    for word in map(as_word, waived):
        if not word.startswith(("import_", "files_of_")) and re.sub(r"_on_(cpu|cuda:\d+)$", "", word) not in known:
            choices = f"{', '.join(known)}, files_of_PACKAGE and import_PACKAGE"
            detail = f"{word} is not a check that can be waived. Choose among {choices}"
            report(name="deploy_waived_checks", ok=True, detail=detail, outcome="warning")


def compute(devices: List[str], release: Release, projects: List[Project]) -> None:
    defined = [item for project in projects for item in recipe_checks(project).items()]
    own = [(name[len("check_") :], check) for name, check in defined if name.startswith("check_")]
    parts, waived = release.get("parts", ["basic", "wider"]), release.get("waived", [])
    if "wider" in parts:
        point_out_unknown(waived, [name for name, check in own])
        # First, since a GPU in exclusive mode admits no other process once this one has computed on it.
        multi_gpu_checks.run(devices, waived)
        cluster_checks.run(release, waived)
    if "basic" in parts:
        for device in devices:
            passes(f"matrix product on {device}", check_matrix_product, device)
            for name, check in [*own, ("CNN", check_cnn)]:
                unless_waived(waived, f"{name} on {device}", check, device)
        deep_checks.run(devices, release)
    if "wider" in parts:
        claimed = [name for name, has in release.get("features", {}).items() if has]
        feature_checks.run(devices, claimed, waived)
        operator_checks.run(devices, waived)
        if any(project["module"] == "torchvision" for project in projects):
            image_checks.run(claimed, waived)
        package_checks.run(release.get("packages", []), waived)


def _is_there(package: str) -> bool:
    return importlib.util.find_spec(package) is not None


def main() -> None:
    release = json.loads(sys.argv[1])
    # A login profile that hides GPUs must not spare them the test.
    for name, value in release["masks"].items():
        os.environ.pop(name, None)
        if value is not None:
            os.environ[name] = value
    # Only an image can lack a project.
    in_image = release["method"] == "container"
    projects = [
        one for one in release["projects"] if not in_image or one["name"] == "torch" or _is_there(one["module"])
    ]
    if in_image and not _is_there("torch") and _is_there("tensorflow"):
        passes("tensorflow", deep_checks.check_tensorflow, release)
    elif (
        all(passes(project["module"], check_package, project, release) for project in projects)
        and passes("backend", check_backend, release)
        and release["mode"] == "device"
    ):
        devices = devices_of(release)
        if devices:
            compute(devices, release, projects)
    report(finished=True)


if __name__ == "__main__":
    main()
