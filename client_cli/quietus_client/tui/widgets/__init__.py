"""The parts from which screens and renderers are built."""
