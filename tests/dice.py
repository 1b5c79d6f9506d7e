from contextlib import contextmanager

from campaign.rules.tape import Answer, Tape


@contextmanager
def scripted(*script):
    """Dice that give these faces and choices in order. The rule must use them all."""
    left = list(script)

    def fresh(question):
        if question.options:
            assert left and left[0] in dict(question.options), f"{question} is not answered by {left}"
            return Answer(question, choice=left.pop(0))
        faces = tuple(left.pop(0) for _ in range(min(question.count, len(left))))
        assert len(faces) == question.count, f"no dice left for {question}"
        assert all(isinstance(face, int) and 1 <= face <= question.sides for face in faces), f"{faces} for {question}"
        return Answer(question, faces)

    yield Tape([], fresh)
    assert not left, f"never asked for {left}"
