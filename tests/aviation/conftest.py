import pytest

from app.aviation.catalogue import bundled_catalogue


@pytest.fixture(scope="session")
def catalogue():
    return bundled_catalogue()
