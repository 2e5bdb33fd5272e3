import json

import pytest

from nextlib import Advisor, Question


@pytest.fixture
def advise(tmp_path, monkeypatch):
    """Write some files, and advise their folder with the data that ships."""
    monkeypatch.delenv("NEXTLIB_CATALOGUE", raising=False)
    monkeypatch.delenv("NEXTLIB_STARTERS", raising=False)

    def answers(files, **options):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            content = json.dumps({"dependencies": text}) if isinstance(text, dict) else text
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        advice = Advisor(local_settings=False).advise(Question.about(tmp_path, **options))
        return {each.ecosystem: each for each in advice}

    return answers
