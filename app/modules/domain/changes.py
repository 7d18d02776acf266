"""What differs between the card a person saw and the present, in both languages. No change means it may be saved."""

from collections.abc import Iterator

from app.aviation.geometry import distance_km
from app.contracts.geo import Place, Position
from app.contracts.snapshots import Card, Change
from app.modules.domain.cards import Basis
from app.modules.domain.flights import FlightRecord
from app.modules.domain.plans import PlanHead

Wording = tuple[str, str]
"""English, then Russian."""

_UNRELATED = Change(
    kind="unrelated",
    message="Airport or flight data changed, but the change does not touch this plan.",
    message_ru="Данные об аэропортах или рейсах изменились, но этот план изменения не затрагивают.",
)


def list_changes(old_card: Card, old: Basis, new_card: Card, new: Basis) -> list[Change]:
    stops = zip(old_card.route.airports, new_card.route.airports, strict=True)
    # A route may pass through one airport twice.
    airports = dict.fromkeys(wording for before, after in stops for wording in _airport(before, after))
    data = [Change(kind="airport", message=en, message_ru=ru) for en, ru in airports]
    if old.flight and new.flight:
        data += [Change(kind="flight", message=en, message_ru=ru) for en, ru in _flight(old.flight, new.flight)]
    if not data and old.snapshot.data_revision != new.snapshot.data_revision:
        data = [_UNRELATED]
    moves = _position(old.snapshot.position, new.snapshot.position)
    return [
        *(Change(kind="position", message=en, message_ru=ru) for en, ru in moves),
        *data,
        *(Change(kind="plan", message=en, message_ru=ru) for en, ru in _plan(old_card.name, old.plan, new.plan)),
    ]


def _position(old: Position, new: Position) -> Iterator[Wording]:
    if (old.lat, old.lon) != (new.lat, new.lon):
        en, ru = _distance(old, new)
        yield f"The aircraft moved {en}.", f"Самолёт переместился на {ru}."
    elif old.revision != new.revision:
        yield "The aircraft was moved, and is back where it was.", "Самолёт перемещали, но он на прежнем месте."


def _airport(old: Place, new: Place) -> Iterator[Wording]:
    code = old.code
    if old.status != new.status:
        yield (
            f"{code} is now {new.status}.",
            f"Аэропорт {code} теперь {'открыт' if new.status == 'open' else 'закрыт'}.",
        )
    if (old.lat, old.lon) != (new.lat, new.lon):
        en, ru = _distance(old, new)
        yield f"The position of {code} changed by {en}.", f"Координаты {code} сместились на {ru}."
    if old.name != new.name:
        yield f"{code} is now named “{new.name}”.", f"{code} теперь называется «{new.name}»."
    described = {"status", "lat", "lon", "name"}
    if old.model_dump(exclude=described) != new.model_dump(exclude=described):
        yield f"The details of {code} changed.", f"Сведения об аэропорте {code} изменились."


def _flight(old: FlightRecord, new: FlightRecord) -> Iterator[Wording]:
    number = old.flight_number
    if old.destination != new.destination:
        yield (
            f"The airport of flight {number} is now {new.destination}, not {old.destination}.",
            f"Аэропорт рейса {number} теперь {new.destination}, а не {old.destination}.",
        )
    if (
        old.departure_at
        and new.departure_at
        and (minutes := round((new.departure_at - old.departure_at).total_seconds() / 60))
    ):
        en, ru = ("later", "позже") if minutes > 0 else ("earlier", "раньше")
        yield (
            f"Flight {number} now leaves {abs(minutes)} min {en}.",
            f"Рейс {number} вылетает на {abs(minutes)} мин {ru}.",
        )
    elif old.departure_at != new.departure_at:
        yield f"The departure time of flight {number} changed.", f"Время вылета рейса {number} изменилось."
    if old.travel_minutes != new.travel_minutes:
        yield (
            f"The travel time for flight {number} is now {new.travel_minutes} min, not {old.travel_minutes}.",
            f"Дорога для рейса {number} теперь занимает {new.travel_minutes} мин, а не {old.travel_minutes}.",
        )
    if old.buffer_minutes != new.buffer_minutes:
        yield (
            f"The buffer for flight {number} is now {new.buffer_minutes} min, not {old.buffer_minutes}.",
            f"Запас для рейса {number} теперь {new.buffer_minutes} мин, а не {old.buffer_minutes}.",
        )


def _plan(name: str, old: PlanHead | None, new: PlanHead | None) -> Iterator[Wording]:
    if new and new != old:
        yield (
            f"“{name}” was saved meanwhile as version {new.version}; approving writes version {new.version + 1}.",
            f"План «{name}» тем временем сохранён как версия {new.version}; будет записана версия {new.version + 1}.",
        )
    elif old and not new:
        yield (
            f"“{name}” was deleted meanwhile; approving saves it as a new plan.",
            f"План «{name}» тем временем удалён; он будет сохранён как новый.",
        )


def _distance(old: Position | Place, new: Position | Place) -> Wording:
    km = distance_km(old.lat, old.lon, new.lat, new.lon)
    if km < 1:
        return f"{km * 1000:.0f} m", f"{km * 1000:.0f} м"
    figure = f"{km:.1f}" if km < 10 else f"{km:.0f}"
    return f"{figure} km", f"{figure.replace('.', ',')} км"
