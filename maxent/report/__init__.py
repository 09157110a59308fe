"""A grammar's report: one HTML file for a paper's supplement, or a LaTeX table."""

from maxent.report.document import Report, make_report, report_html

__all__ = ["Report", "make_report", "report_html"]
