"""A grammar's report: one HTML file for a paper's supplement, or a LaTeX table; and figures."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, submod_attrs={"document": ["Report", "make_report", "report_html"]}
)
