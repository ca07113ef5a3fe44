from grader.checks import check, expect, expect_varies


@check(points=16, hint="Does the program call generate_password(), and print what it returns?")
def the_program_prints_a_password(program):
    run = program.run()
    lines = run.lines
    for answer in ("12", "12"):  # it may ask how long, or how many
        if run.asks:
            run.type(answer)
            lines += run.lines
    printed = " ".join(lines)
    expect(printed, seen="It printed nothing.", wanted="It must print a password.")
    expect("<function" not in printed, seen="It printed the function itself, and not what that returns.")
    expect_varies(printed, "what your program prints")
