import re
import sys

from support import ROOT, code_blocks, run


def test_the_examples_in_the_docs_pass_as_tests(tmp_path):
    (tmp_path / "test_it.py").write_text("\n".join(code_blocks(ROOT / "docs/testing-plugins.md", "python")))
    passed = re.findall(r"::(\w+)\S* PASSED", run(sys.executable, "-m", "pytest", "-v", cwd=tmp_path).stdout)
    assert set(passed) == {"test_words_are_counted", "TestWordCount", "TestMemoryStore"}
