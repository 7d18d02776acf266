"""Which flight can still be caught. An extension of its own, so that a small model hears of it only when asked."""

from app.features.flights import commands, reads, results
from app.kit import Extension, Said
from app.kit.examples import dialogue, ran

extension = Extension(
    "catching",
    needed_for=r"\bcatch|\b(which|what|next|any)\b.{0,20}\bflights?\b(?! categor)"
    r"|успе[юев]|(как|ближайш|следующ)\w+ рейс|улететь",
    examples=dialogue(
        50,
        ran("flights_catchable('Faro')", [{"flight_number": "KL61", "leave_by": "2036-08-09T16:47"}]),
        en=("Anything left to Faro that I'd catch?", "KL61. Set off by 16:47."),
        ru=("До Фару ещё что-нибудь успею?", "KL61. Выезжайте до 16:47."),
    ),
)
extension.read(reads.flights_catchable, shown=results.flights, small=("destination",))
extension.command(
    "/flights [from AIRPORT] [DESTINATION] [DATE]",
    Said("The flights that you can still catch, and when to leave", "Рейсы, на которые вы успеваете, и когда выезжать"),
    "/flights",
    Said("/flights Sochi", "/flights Сочи"),
    Said("/flights from SVO tomorrow", "/flights из SVO завтра"),
)(commands.flights)
