import pytest
from classroom.students import Course


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)
