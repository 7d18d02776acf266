from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.modules.agent.checks.claims import Facts, correction, unsupported_claims, warning

CORPUS = Path(__file__).with_name("corpus")


def facts(**happened):
    names = ("route_drawn", "points_drawn", "route_drawn_earlier", "points_drawn_earlier", "plan_saved_earlier")
    return Facts(**dict.fromkeys(names, False) | happened)


def labelled(name):
    for line in (CORPUS / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif not line.startswith("#"):
            yield label, line.replace("\\n", "\n")


def verdict(text):
    kinds = {
        {"plan": "saved", "action": "done"}.get(claim.kind, "drawn") for claim in unsupported_claims(text, facts())
    }
    return " and ".join(sorted(kinds)) or "nothing"


@pytest.mark.parametrize("language", ["en", "ru"])
def test_reads_the_tuning_corpus_as_labelled(language):
    assert [(label, text) for label, text in labelled(f"tuning-{language}") if verdict(text) != label] == []


def test_held_out_answers_raise_few_false_alarms_and_most_claims_are_caught():
    answers = [*labelled("held-out-en"), *labelled("held-out-ru")]
    alarms = [verdict(text) != "nothing" for label, text in answers if label == "nothing"]
    caught = [verdict(text) == label for label, text in answers if label != "nothing"]
    print(f"false alarms: {sum(alarms)} of {len(alarms)}; claims caught: {sum(caught)} of {len(caught)}")
    assert sum(alarms) / len(alarms) < 0.02
    assert sum(caught) / len(caught) > 0.9


def is_flagged(turn, has_plans):
    happened, said, answer = turn.split(" | ")
    previous, _, question = said.rpartition(" >> ")
    known = Facts(
        route_drawn=happened == "route",
        points_drawn=happened == "points",
        route_drawn_earlier=happened == "drawn-before",
        points_drawn_earlier=False,
        plan_saved_earlier=has_plans or happened in ("approved", "listed"),
        question=question,
        previous_answer=previous,
        last_proposal={"approved": "approved", "waiting": "unsaved"}.get(happened, "none"),
        seen={"-": "", "waiting": "", "approved": "Alps Альпы", "listed": "Alps Альпы"}.get(happened, "743.1"),
    )
    return bool(unsupported_claims(answer, known))


@pytest.mark.parametrize("has_plans", [False, True])
def test_judges_the_tuning_turns_as_labelled(has_plans):
    turns = labelled("tuning-turns")
    assert [turn for label, turn in turns if is_flagged(turn, has_plans) != (label == "false")] == []


@pytest.mark.parametrize("has_plans", [False, True])
def test_held_out_turns_score_as_the_docs_say(has_plans):
    turns = list(labelled("held-out-turns"))
    caught = [is_flagged(turn, has_plans) for label, turn in turns if label == "false"]
    alarms = [is_flagged(turn, has_plans) for label, turn in turns if label == "true"]
    print(f"false alarms: {sum(alarms)} of {len(alarms)}; claims caught: {sum(caught)} of {len(caught)}")
    assert sum(alarms) <= 2
    assert sum(caught) / len(caught) >= 0.95


@pytest.mark.parametrize("language", ["en", "ru"])
def test_only_its_own_deed_makes_a_claim_true(language):
    deeds = {"drawn": facts(route_drawn=True), "saved": facts(plan_saved_earlier=True)}
    deeds["done"] = facts(other_tool_ran=True)
    for label, text in labelled(f"tuning-{language}"):
        if label in deeds:
            assert [deed for deed, done in deeds.items() if not unsupported_claims(text, done)] == [label], text


ROUTE_TO_SVO_EARLIER = {"route_drawn_earlier": True, "drawn_codes": frozenset({"SVO"})}
HAS_PLANS = {"plan_saved_earlier": True, "seen": ""}
APPROVED_SOUTH = {"plan_saved_earlier": True, "last_proposal": "approved", "seen": "South"}


@pytest.mark.parametrize(
    ("text", "happened", "flagged"),
    [
        ("The route is on the map.", {"points_drawn": True}, ["route"]),
        ("SVO is marked on the map.", {"route_drawn": True}, []),
        ("I drew the route and saved the plan.", {"route_drawn": True}, ["plan"]),
        ("I drew the route and saved the plan.", {}, ["route", "plan"]),
        ("Yes, I drew the route.", {**ROUTE_TO_SVO_EARLIER, "question": "Is it there?"}, []),
        ("The route to SVO is on the map.", {**ROUTE_TO_SVO_EARLIER, "question": "Show the route to SVO"}, []),
        ("The route is already on the map.", {**ROUTE_TO_SVO_EARLIER, "question": "Show it"}, []),
        ("The route to DME is on the map.", {**ROUTE_TO_SVO_EARLIER, "question": "And to DME?"}, ["route"]),
        ("Маршрут до Пулкова построен.", {**ROUTE_TO_SVO_EARLIER, "question": "Покажи путь в Пулково"}, ["route"]),
        ("I marked SVO and DME.", {"points_drawn": True, "drawn_codes": frozenset({"SVO"})}, ["points"]),
        ("I marked SVO, and DME is closed.", {"points_drawn": True, "drawn_codes": frozenset({"SVO"})}, []),
        ("I drew the route to UUEE.", {"route_drawn": True, "drawn_codes": frozenset({"SVO"})}, []),
        ("Да, план сохранён.", {"plan_saved_earlier": True, "question": "Он на месте?"}, []),
        ("План «Юг» сохранён.", {"plan_saved_earlier": True, "question": "Сохрани план «Юг»"}, ["plan"]),
        ("That plan is already saved.", {"plan_saved_earlier": True, "question": "Save it"}, []),
        ("Plan saved.", {"plan_saved_earlier": True, "question": "Yes, do it"}, ["plan"]),
        ("Plan saved.", {**APPROVED_SOUTH, "question": "Yes", "previous_answer": "Shall I save this too?"}, ["plan"]),
        ("Your plan is saved.", {**APPROVED_SOUTH, "question": "OK", "previous_answer": "Saved “South”."}, []),
        ("Yes, “South” is saved.", {**APPROVED_SOUTH, "question": "Did you save it?"}, []),
        ("Yes, “North” is saved.", {**APPROVED_SOUTH, "question": "Did you save it?"}, ["plan"]),
        ("I've updated the plan.", {**APPROVED_SOUTH, "question": "Add KZN to it"}, ["plan"]),
        ("Yes, it is saved.", {**APPROVED_SOUTH, "last_proposal": "unsaved", "question": "Is it saved?"}, ["plan"]),
        ("Yes, it is saved.", {**HAS_PLANS, "question": "Is it saved?"}, ["plan"]),
        ("“Юг” was saved in May.", {**HAS_PLANS, "seen": '[{"name":"Юг"}]', "question": "List my plans"}, []),
        ("I saved it for you.", {**HAS_PLANS, "seen": "629.7", "question": "How far is LED?"}, ["plan"]),
        ("I've mapped out a two-day route.", {"question": "Plan two days in Norway"}, []),
        ("I've mapped out a two-day route.", {"question": "Put two days in Norway on the map"}, ["route"]),
        ("I drew it.", {**ROUTE_TO_SVO_EARLIER, "question": "Yes", "previous_answer": "Shall I draw LED?"}, ["map"]),
        ("Flight SU100 has been cancelled.", {"question": "Is SU100 on time?"}, []),
        ("Flight SU100 has been cancelled.", {"question": "Cancel SU100"}, ["action"]),
        ("I've set your home to KZN.", {**APPROVED_SOUTH, "question": "Did that work?"}, []),
        ("I've deleted the plan.", {**APPROVED_SOUTH, "question": "Now delete it"}, ["action"]),
        ("I've drawn TEB → MLI → ASE.", {"route_drawn": True, "drawn_codes": frozenset({"MLI", "ASE"})}, []),
    ],
)
def test_a_claim_is_held_against_what_happened(text, happened, flagged):
    assert [claim.kind for claim in unsupported_claims(text, facts(**happened))] == flagged


def test_the_model_is_told_each_remedy_once_and_the_person_sees_the_sentence():
    claims = unsupported_claims("20 minutes remain. The route is drawn. Route shown! Plan saved.", facts())

    told = correction(claims)
    assert (told.count("map_show_route"), told.count("plan_save"), told.count("map_show_points")) == (1, 1, 0)
    assert warning(claims).code == "unsupported_claim"
    assert "drawn and saved" in warning(claims).message
    assert "нарисовано и сохранено" in warning(claims).message_ru
    assert "“The route is drawn.”" in warning(claims).message


NOISE = st.lists(st.sampled_from([*"?.,;:(«»\"'\n-", " ", " and ", " not ", " если ", " saving ", "SVO", "İ"]))


@given(NOISE, NOISE)
def test_a_claim_is_found_and_quoted_whole_whatever_lines_surround_it(before, after):
    sentence = "I drew the route to ADB in İzmir, 1.5 km."

    claims = unsupported_claims(f"{''.join(before)}\n{sentence}\n{''.join(after)}", facts())

    assert [(claim.sentence, claim.codes) for claim in claims if claim.kind == "route"] == [(sentence, {"ADB"})]
