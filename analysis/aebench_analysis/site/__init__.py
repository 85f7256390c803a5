"""The static site of a report. docs/site.md describes it.

Every figure, rank, mark and verdict is worked out here, and written as data for the scripts in
`web/`, which filter, sort and draw. `web/shapes.d.ts` declares that data.
"""

from collections.abc import Collection, Sequence

from aebench_analysis.families import Families
from aebench_analysis.report.section import Section
from aebench_analysis.site.catalogue import Catalogue
from aebench_analysis.site.designs import design_pages
from aebench_analysis.site.front import front_data, latex_characters
from aebench_analysis.site.libraries import library_files
from aebench_analysis.site.sections import section_data
from aebench_analysis.site.shell import PAGE, data_file, shell_files
from aebench_analysis.site.tables import table_data

__all__ = ["PAGE", "site_files"]


def site_files(
    sections: Sequence[Section],
    families: Families,
    notices: Sequence[str],
    downloads: Collection[str],
) -> dict[str, bytes]:
    """`index.html` and the folder `site/`. `downloads` are the report's other files, by path."""
    catalogue = Catalogue(sections, families, downloads)
    front = front_data(catalogue, notices)
    tables = {f"tables/{s.folder}": table_data(s, catalogue) for s in catalogue.tables}
    pages, pictures = design_pages(catalogue)
    data = {
        "front": front | {"latex": latex_characters([front, tables])},
        **tables,
        **{f"sections/{s.folder}": section_data(s, catalogue) for s in catalogue.others},
        **pages,
    }
    files = dict(data_file(name, value) for name, value in data.items())
    return files | pictures | shell_files() | library_files()
