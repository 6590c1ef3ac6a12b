import pytest

from .doors import C, JavaScript


@pytest.fixture(scope="package")
def c():
    return C()


@pytest.fixture(scope="package")
def javascript(npm_project):
    door = JavaScript(npm_project)
    with door.process:
        yield door


@pytest.fixture(params=["c", "javascript"])
def door(request):
    return request.getfixturevalue(request.param)
