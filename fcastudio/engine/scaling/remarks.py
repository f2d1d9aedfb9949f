"""What the user should know about a scaled table, and might not see in its attributes."""

from fcastudio.engine.names import abridge
from fcastudio.engine.scaling.scaled_table import ScaledTable


def remarks(scaled: ScaledTable) -> list[str]:
    giving = {column for column, _ in scaled.attribute_keys} | {scaled.scaling.name_column}
    idle = [f"“{column.name}”" for column in scaled.table.columns if column.name not in giving]
    return [f"These columns give no attributes: {abridge(idle, len(idle), 6)}."] if idle else []
