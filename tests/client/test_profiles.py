from concurrent.futures import ThreadPoolExecutor

import pytest

from quietus_client.access.profiles import data_folder, token_for
from quietus_client.failure import Failure

SERVER = "http://localhost:8470/"


def test_there_is_one_token_for_each_server_and_profile():
    token = token_for(SERVER, "ada")
    assert token_for("http://127.0.0.1:8470/", "ada") == token
    others = [(SERVER, "Ada"), (SERVER + "games/", "ada"), ("http://localhost:8471/", "ada")]
    assert len({token, *(token_for(*other) for other in others)}) == 4


@pytest.mark.parametrize("profile", ["../../out", "a/b", "." * 300, "李"])
def test_any_name_gives_a_private_file_among_the_profiles(profile, tmp_path):
    token_for(SERVER, profile)
    (file,) = (path for path in tmp_path.rglob("*") if path.is_file())
    assert file.parent.parent == data_folder() / "profiles"
    assert file.stat().st_mode & 0o077 == 0


def test_commands_that_start_together_are_the_same_player():
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: token_for(SERVER, "ada"), range(8)))) == 1


def test_a_damaged_profile_is_named_and_never_replaced():
    token_for(SERVER, "ada")
    (file,) = data_folder().rglob("*.token")
    file.write_bytes(b"\xff\x00")
    with pytest.raises(Failure, match=f"{file.name} is damaged"):
        token_for(SERVER, "ada")
    assert file.read_bytes() == b"\xff\x00"
