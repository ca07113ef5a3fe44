from grader.checks import check, expect

# Each is a message, a key, and the message once it is encrypted.
SHORT_OF_Z = [
    ("A", 1, "B"), ("ABC", 2, "CDE"), ("HELLO", 3, "KHOOR"), ("BADGE", 19, "UTWZX"), ("AA", 25, "ZZ"),
    ("Y", 1, "Z"), ("ABCDEFGHIJKLM", 13, "NOPQRSTUVWXYZ"), ("NOON", 7, "UVVU"),
]  # fmt: skip
PAST_Z = [
    ("Z", 1, "A"), ("XYZ", 3, "ABC"), ("AXYZ", 2, "CZAB"), ("AWXZ", 3, "DZAC"), ("AVWZ", 4, "EZAD"),
    ("AUVZ", 5, "FZAE"), ("ATUZ", 6, "GZAF"), ("ASTZ", 7, "HZAG"), ("ARSZ", 8, "IZAH"), ("AQRZ", 9, "JZAI"),
    ("APQZ", 10, "KZAJ"), ("AOPZ", 11, "LZAK"), ("ANOZ", 12, "MZAL"), ("AMNZ", 13, "NZAM"),
    ("ALMZ", 14, "OZAN"), ("AKLZ", 15, "PZAO"), ("AJKZ", 16, "QZAP"), ("AIJZ", 17, "RZAQ"),
    ("AHIZ", 18, "SZAR"), ("AGHZ", 19, "TZAS"), ("AFGZ", 20, "UZAT"), ("AEFZ", 21, "VZAU"),
    ("ADEZ", 22, "WZAV"), ("ACDZ", 23, "XZAW"), ("ABCZ", 24, "YZAX"), ("ABZ", 25, "ZAY"), ("AZ", 26, "AZ"),
    ("ABCDEFGHIJKLMNOPQRSTUVWXYZ", 1, "BCDEFGHIJKLMNOPQRSTUVWXYZA"),
    ("ABCDEFGHIJKLMNOPQRSTUVWXYZ", 13, "NOPQRSTUVWXYZABCDEFGHIJKLM"),
    ("ABCDEFGHIJKLMNOPQRSTUVWXYZ", 26, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
]  # fmt: skip
MIXED = [
    ("A B", 1, "B C"), ("HI!", 2, "JK!"), ("Hello", 3, "Kello"), ("abc xyz", 5, "abc xyz"),
    ("R2D2", 4, "V2H2"), ("@A[`a{", 1, "@B[`a{"), ("A, B. C?", 20, "U, V. W?"),
    ("0123456789", 13, "0123456789"), (" A ", 2, " C "), ("A-z_", 25, "Z-z_"), ("b!", 26, "b!"),
    ("", 3, ""),
]  # fmt: skip
QUESTIONS = [
    "Do you wish to encrypt or decrypt a message?",
    "Enter your message:",
    "Enter the key number (1-26)",
]


def encrypts(program, example):
    message, key, secret = example
    program.call("encrypt", message, key).expect_returned(secret)


def decrypts(program, example):
    message, key, secret = example
    program.call("decrypt", secret, key).expect_returned(message)


@check(points=10, name="encrypt moves each capital forward")
def encrypt_moves(program, draw):
    encrypts(program, draw.one_of(SHORT_OF_Z))


@check(points=12, name="encrypt goes round from Z to A", hint="What happens to a letter that moves past Z?")
def encrypt_goes_round(program, draw):
    encrypts(program, draw.one_of(PAST_Z))


@check(points=8, name="encrypt leaves other characters alone", hint="Which characters should move?")
def encrypt_leaves_the_rest(program, draw):
    encrypts(program, draw.one_of(MIXED))


@check(points=10, name="decrypt moves each capital back")
def decrypt_moves(program, draw):
    decrypts(program, draw.one_of(SHORT_OF_Z))


@check(points=12, name="decrypt goes round from A to Z", hint="What happens to a letter that moves past A?")
def decrypt_goes_round(program, draw):
    decrypts(program, draw.one_of(PAST_Z))


@check(points=8, name="decrypt leaves other characters alone", hint="Which characters should move?")
def decrypt_leaves_the_rest(program, draw):
    decrypts(program, draw.one_of(MIXED))


@check(points=16, name="main prints the result", hint="What does main() do with each of the three answers?")
def main_translates(program, draw):
    message, key, secret = draw.one_of(
        [*SHORT_OF_Z[1:3], ("A B", 1, "B C"), ("Hello", 3, "Kello"), PAST_Z[-1]]
    )
    mode, given, result = draw.one_of([("encrypt", message, secret), ("decrypt", secret, message)])
    alone = program.call(mode, given, key)
    if not alone.raised and isinstance(alone.returned, str) and alone.returned.strip() not in ("", given):
        result = alone.returned  # if that is wrong, the function's own checks tell of it
    main = program.call("main")
    main.type(mode, given, key)
    is_shown = any(line.endswith(result.rstrip()) for line in main.lines)
    expect(is_shown, seen="It did not print the result.", wanted=f"It must print `{result}`.")


@check(points=4, name="main uses the handout's words")
def main_is_worded_as_asked(program):
    main = program.call("main")
    for question, answer in zip(QUESTIONS, ["encrypt", "ABC", 2], strict=True):
        main.expect_asks(question)
        main.type(answer)
    main.expect_says("Your translated text is:")


@check(points=4, name="Running the program starts main")
def the_program_starts(program):
    program.run().expect_asks()
