"""Run the rollwright command from this checkout."""

import sys

from environment import hand_over, prepare, program

if __name__ == "__main__":
    prepare("run")
    hand_over(program("python"), "-P", "-m", "rollwright", *sys.argv[1:])
