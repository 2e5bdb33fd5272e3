"""Usage with a known answer: each project draws its libraries from one of four themes."""

import random

THEMES = {
    "web": ["flask", "gunicorn", "jinja", "redis", "celery", "requests"],
    "data": ["numpy", "pandas", "scipy", "seaborn", "xarray", "dask"],
    "cli": ["click", "rich", "tqdm", "colorama", "tabulate", "prompt"],
    "cloud": ["boto", "moto", "kube", "docker", "paramiko", "fabric"],
}


def pairs(projects=120, seed=0):
    rng = random.Random(seed)
    themes = list(THEMES.values())
    return [
        (f"project{number}", library)
        for number in range(projects)
        for library in rng.sample(themes[number % 4], rng.randint(3, 5)) + ["pytest"] * (rng.random() < 0.5)
    ]


def write(path, rows, header="project,library"):
    path.write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n")
    return path
