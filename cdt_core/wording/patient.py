"""What the patient reads. No native-speaking clinician has checked these sentences."""

from collections.abc import Callable
from dataclasses import dataclass

from cdt_core.clock.time import ClockTime
from cdt_core.clock.visit import Task
from cdt_core.wording import spoken_time


@dataclass(frozen=True)
class Language:
    """`name` is in English, for the clinician. An instruction opens with `on_a_circle` or `on_blank_paper`."""

    name: str
    say_time: Callable[[ClockTime], str]
    on_a_circle: str
    on_blank_paper: str
    numerals_and_hands: str
    copy_into_the_circle: str
    copy_onto_blank_paper: str
    done: str
    hand_back: str
    form_title: str
    form_patient: str
    form_date: str

    def instruction(self, time: ClockTime, printed_circle: bool = True, task: Task = "command") -> str:
        if task == "copy":
            return self.copy_into_the_circle if printed_circle else self.copy_onto_blank_paper
        opening = self.on_a_circle if printed_circle else self.on_blank_paper
        return f"{opening} {self.numerals_and_hands.format(time=self.say_time(time))}"


LANGUAGES = {
    "en": Language(
        "English",
        spoken_time.in_english,
        on_a_circle="This circle is the face of a clock.",
        on_blank_paper="Please draw the face of a clock.",
        numerals_and_hands="Put in all the numbers, then set the hands to {time}.",
        copy_into_the_circle="Please copy this clock into the empty circle.",
        copy_onto_blank_paper="Please copy this clock.",
        done="Done",
        hand_back="Thank you. Please hand the device back.",
        form_title="Clock Drawing Test",
        form_patient="Patient reference",
        form_date="Date",
    ),
    "de": Language(
        "German",
        spoken_time.in_german,
        on_a_circle="Dieser Kreis ist das Zifferblatt einer Uhr.",
        on_blank_paper="Bitte zeichnen Sie das Zifferblatt einer Uhr.",
        numerals_and_hands="Tragen Sie alle Zahlen ein, und stellen Sie dann die Zeiger auf {time}.",
        copy_into_the_circle="Bitte zeichnen Sie diese Uhr in den leeren Kreis ab.",
        copy_onto_blank_paper="Bitte zeichnen Sie diese Uhr ab.",
        done="Fertig",
        hand_back="Vielen Dank. Bitte geben Sie das Gerät zurück.",
        form_title="Uhrentest",
        form_patient="Patientenkennung",
        form_date="Datum",
    ),
    "es": Language(
        "Spanish",
        spoken_time.in_spanish,
        on_a_circle="Este círculo es la esfera de un reloj.",
        on_blank_paper="Por favor, dibuje la esfera de un reloj.",
        numerals_and_hands="Escriba todos los números y luego dibuje las manecillas para que marquen {time}.",
        copy_into_the_circle="Por favor, copie este reloj en el círculo vacío.",
        copy_onto_blank_paper="Por favor, copie este reloj.",
        done="He terminado",
        hand_back="Gracias. Por favor, devuelva el dispositivo.",
        form_title="Test del reloj",
        form_patient="Paciente",
        form_date="Fecha",
    ),
    "fr": Language(
        "French",
        spoken_time.in_french,
        on_a_circle="Ce cercle est le cadran d'une horloge.",
        on_blank_paper="Veuillez dessiner le cadran d'une horloge.",
        numerals_and_hands="Placez tous les chiffres, puis dessinez les aiguilles pour indiquer {time}.",
        copy_into_the_circle="Veuillez copier cette horloge dans le cercle vide.",
        copy_onto_blank_paper="Veuillez copier cette horloge.",
        done="J'ai terminé",
        hand_back="Merci. Veuillez rendre l'appareil.",
        form_title="Test de l'horloge",
        form_patient="Patient",
        form_date="Date",
    ),
    "it": Language(
        "Italian",
        spoken_time.in_italian,
        on_a_circle="Questo cerchio è il quadrante di un orologio.",
        on_blank_paper="Per favore, disegni il quadrante di un orologio.",
        numerals_and_hands="Scriva tutti i numeri, poi disegni le lancette in modo che segnino {time}.",
        copy_into_the_circle="Per favore, copi questo orologio nel cerchio vuoto.",
        copy_onto_blank_paper="Per favore, copi questo orologio.",
        done="Ho finito",
        hand_back="Grazie. Per favore, restituisca il dispositivo.",
        form_title="Test dell'orologio",
        form_patient="Paziente",
        form_date="Data",
    ),
    "pt": Language(
        "Portuguese",
        spoken_time.in_portuguese,
        on_a_circle="Este círculo é o mostrador de um relógio.",
        on_blank_paper="Por favor, desenhe o mostrador de um relógio.",
        numerals_and_hands="Escreva todos os números e depois desenhe os ponteiros para marcar {time}.",
        copy_into_the_circle="Por favor, copie este relógio no círculo vazio.",
        copy_onto_blank_paper="Por favor, copie este relógio.",
        done="Terminei",
        hand_back="Obrigado. Por favor, devolva o aparelho.",
        form_title="Teste do relógio",
        form_patient="Paciente",
        form_date="Data",
    ),
}


def language_name(code: str) -> str:
    """A later release may have saved a language that this one lacks."""
    return LANGUAGES[code].name if code in LANGUAGES else code
