import doctest
import inspect

import pytest

from tests.library import splitlab


@pytest.mark.parametrize("name", [name for name in splitlab.__all__ if name.islower()])
def test_a_public_function_documents_its_parameters_and_its_example_runs(name, quickly):
    function = getattr(splitlab, name)
    parameters, _, results = function.__doc__.partition("Returns\n")
    documented = [line.partition(" : ")[0] for line in parameters.splitlines() if " : " in line]
    names = [each.strip(" *") for line in documented for each in line.split(",")]
    assert names == list(inspect.signature(function).parameters)

    example = doctest.DocTestParser().get_doctest(results, {name: function}, name, None, None)
    assert any(each.want for each in example.examples)
    assert doctest.DocTestRunner().run(example).failed == 0
