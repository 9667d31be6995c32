import json

TRIAGE = "name: support/triage\nbrief: Sorts.\nmodel: shop/m\ninstructions: Één.\nprompts: [rules]\n"


def test_a_lone_user_saves_edits_and_exports(forge, tmp_path):
    (tmp_path / "rules.md").write_text("---\nname: rules\n---\nBe kind.\n")
    (tmp_path / "a.yaml").write_text(TRIAGE)
    assert "a.yaml: There is no prompt 'rules'" in forge("agents apply a.yaml", status=2).stderr
    assert "forge prompts apply" in forge("agents apply rules.md", status=2).stderr
    forge("prompts apply rules.md")
    assert forge("agents apply a.yaml").stdout == "support/triage: created, version 1\n"
    (tmp_path / "a.yaml").write_text(TRIAGE.replace("Één", "Two"))
    assert "-instructions: Één.\n+instructions: Two.\n" in forge("agents diff a.yaml").stdout
    assert forge("agents apply a.yaml").stdout == "support/triage: updated, version 2\n"
    assert forge("agents rollback support/triage 1").stdout == "support/triage: rolled back to 1, version 3\n"
    assert "+instructions: Two." in forge("agents diff support/triage 3 2").stdout
    assert "rollback to 1" in forge("agents versions support/triage").stdout
    assert forge("agents list").stdout.split()[:5] == [
        "NAME",
        "VERSION",
        "UPDATED",
        "BRIEF",
        "support/triage",
    ]
    assert "prompt rules v1" in forge("explain -a support/triage").stdout
    assert "support/triage" in forge("prompts used-by rules").stdout

    assert forge("agents export --to out").stdout == "out/support/triage.yaml\n"
    assert forge("agents apply out").stdout == "support/triage: unchanged, version 3\n"
    exported = tmp_path / "out/support/triage.yaml"
    exported.write_text(edited := exported.read_text().replace("Één", "Unsaved"))
    assert "--force" in forge("agents export --to out", status=2).stderr
    assert exported.read_text() == edited


def test_an_admin_shares_renames_and_deletes(org, forge, tmp_path):
    (tmp_path / "rules.md").write_text("---\nname: rules\n---\nBe kind.\n")
    forge("prompts apply rules.md", user="root")
    assert "--everyone" in forge("prompts share rules", user="root", status=2).stderr
    forge("prompts share rules --department support", user="root")
    forge("prompts rename rules house/rules")
    assert "department support" in forge("prompts list 'house/*'", user="ada").stdout
    shown = json.loads(forge("prompts show house/rules --json", user="ada").stdout)
    assert (shown["author"], shown["content"]["text"]) == ("root", "Be kind.")
    assert "no prompt" in forge("prompts show house/rules", user="bob", status=2).stderr
    forge(f"prompts delete {shown['id']}")
    assert forge("prompts list --json").stdout == "[]\n"
