import stat

from tests.support.postgres import PASSWORD


async def test_backups_rotate_and_damaged_ones_oust_no_sound_one(
    server, store, beside, sql, tmp_path
):
    unlucky, folder = (await server.running_table())[0], tmp_path / "new" / "backups"
    command = ("backup", folder, "--keep", 2, "--db", store)

    def names():
        return {path.name for path in folder.iterdir()}

    made = []
    for _ in range(3):
        said = (await beside(*command)).succeeded()
        made.append(said.splitlines()[0].rpartition("/")[2].rstrip("."))
        (folder / "notes.db").touch()
    assert names() == {*made[1:], "notes.db"} and PASSWORD not in said
    assert stat.S_IMODE((folder / made[-1]).stat().st_mode) == 0o600
    assert f"Would remove {folder / made[1]}" in (await beside(*command, "--dry-run")).succeeded()

    sql("DELETE FROM @records WHERE seq = 2")
    for _ in range(3):
        result = await beside(*command)
        assert result.status == 3 and unlucky.table in result.err
    later = names() - {*made[1:], "notes.db"}
    assert len(names()) == 5 and len(later) == 2 and all("-damaged." in name for name in later)


async def test_a_backup_made_after_the_clock_went_back_is_the_newest(
    server, store, beside, tmp_path
):
    (folder := tmp_path / "backups").mkdir()
    future = folder / f"quietus-29990101-000000.{'dump' if '://' in store else 'db'}"
    future.touch()
    for _ in range(2):
        (await beside("backup", folder, "--keep", 2, "--db", store)).succeeded()
    assert not future.exists() and len(list(folder.iterdir())) == 2


async def test_a_backup_that_fails_leaves_nothing_behind(server, store, beside, tmp_path):
    assert "failed" in (await beside("backup", "nowhere/copy", "--db", store)).failed()
    assert not list(tmp_path.rglob(".quietus-*"))


async def test_a_name_that_ends_in_a_slash_is_a_folder(server, store, beside, tmp_path):
    for _ in range(2):
        (await beside("backup", "backups/", "--db", store)).succeeded()
    assert len(list((tmp_path / "backups").iterdir())) == 2
