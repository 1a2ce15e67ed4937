"""The bibliography is well formed, and gives each work as one readable line."""

from importlib import resources

import indicatrix as ix
from indicatrix.model.bibliography import bibtex_entries, cite
from tools.manual.measure_pages import works_cited


def test_a_work_is_cited_on_one_line():
    assert cite("venna2006") == (
        "Venna and Kaski (2006). Local multidimensional scaling. Neural Networks 19, "
        "doi:10.1016/j.neunet.2006.05.014"
    )
    assert cite("dunn1974", "moor2020") == (
        "Dunn (1974). Well-separated clusters and optimal fuzzy partitions. Journal of Cybernetics 4, "
        "doi:10.1080/01969727408546059; "
        "Moor, Horn, Rieck and Borgwardt (2020). Topological autoencoders. "
        "International Conference on Machine Learning"
    )


def test_every_entry_is_read_whole():
    text = resources.files("indicatrix.model").joinpath("bibliography.bib").read_text("utf-8")
    assert len(bibtex_entries()) == text.count("\n@")
    for key, entry in bibtex_entries().items():
        assert entry.count("{") == entry.count("}")
        assert f"({key[-4:]})." in cite(key)
        assert ("doi = " in entry) == ("doi:10." in cite(key))
        assert not set(cite(key)) & set("{}\\")


def test_every_measure_cites_the_bibliography_and_every_work_is_cited():
    cited = {name: works_cited(measure) for name, measure in ix.MEASURES.items()}
    assert [name for name, keys in cited.items() if not keys] == []
    assert set().union(*cited.values()) == bibtex_entries().keys()
    assert (cited["sparse"], cited["stringy"]) == (["wilkinson2008"], ["wilkinson2006"])
