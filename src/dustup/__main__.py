from dustup.cli import main

main(prog_name="dustup")
