"""What `regcourse` does to start quickly, as a plugin, so that it comes before nbval's imports."""

import gc
import sys

sys.modules.setdefault("rfc3987_syntax", None)
gc.set_threshold(20_000)
