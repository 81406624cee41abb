#include "table/name_hints.h"

#include "base/text.h"
#include "table/folding.h"

#include <algorithm>
#include <optional>

namespace dltl::core {
namespace {

using Words = std::vector<std::string>;

/// Split at punctuation, and where a capital follows a small letter.
Words wordsOfName(std::string_view name) {
    std::string spaced;
    for (const char c : name) {
        const bool isCapital = c >= 'A' && c <= 'Z';
        if (isCapital && !spaced.empty() && spaced.back() >= 'a' && spaced.back() <= 'z')
            spaced += ' ';
        const bool isLetter =
            isCapital || (c >= 'a' && c <= 'z') || static_cast<signed char>(c) < 0;
        spaced += isLetter || isAsciiDigit(c) ? c : ' ';
    }
    const std::string plain = plainLetters(spaced);
    Words words;
    for (const std::string_view word : split(plain, ' '))
        if (!word.empty())
            words.emplace_back(word);
    return words;
}

/// What a pattern leaves of the word. A `*` stands for the rest of a compound.
std::optional<std::string_view> restOfWord(std::string_view word, std::string_view patterns) {
    while (!patterns.empty()) {
        const std::string_view pattern = patterns.substr(0, patterns.find(' '));
        patterns.remove_prefix(std::min(pattern.size() + 1, patterns.size()));
        if (pattern.front() == '*' && word.ends_with(pattern.substr(1)))
            return word.substr(0, word.size() + 1 - pattern.size());
        if (pattern.back() == '*' ? word.starts_with(pattern.substr(0, pattern.size() - 1))
                                  : word == pattern)
            return "";
    }
    return std::nullopt;
}

bool hasWordLike(const Words& words, std::string_view patterns) {
    return std::ranges::any_of(
        words, [&](const std::string& word) { return restOfWord(word, patterns).has_value(); });
}

constexpr std::string_view dateWords =
    "*timestamp *datetime *zeitstempel *zeitpunkt horodatage *date *datum fecha data dt cpudt *dat";
constexpr std::string_view clockWords =
    "*uhrzeit *time *zeit *tijdstip *tijd heure hora horario ora orario tm cputm *zet *uhr";

} // namespace

NameHints::NameHints(std::string_view name) {
    const Words words = wordsOfName(name);
    for (const std::string& word : words) {
        const std::optional<std::string_view> ofDate = restOfWord(word, dateWords);
        const std::optional<std::string_view> ofClock =
            ofDate ? std::nullopt : restOfWord(word, clockWords);
        isDate = isDate ||
                 (ofDate && !restOfWord(word, "data update candidate mandate mandat validate"));
        isClock = isClock || ofClock;
        if (word == "cpudt" || word == "cputm")
            stem += "cpu";
        else if (!restOfWord(word, "of de di del da do du van on at am um"))
            stem += ofDate.value_or(ofClock.value_or(word));
    }
    isEntry = restOfWord(stem, "cpu u entry erfassungs").has_value();
    const auto has = [&](std::string_view patterns) { return hasWordLike(words, patterns); };
    isDate = isDate || has("when wann ts epoch") ||
             (words.size() > 1 && restOfWord(words.back(), "at on am"));
    isStart = has("start* begin* *beginn anfang* debut inicio inizio aanvang from von desde");
    isEnd = has("end ends ended ende endtime enddate endtimestamp enddatum endzeit* *sende "
                "complete* completion "
                "finish* stop stopped fin fine fim termino eind* to until bis hasta");
    isPlan = has("due duedate plan* *planned geplan* deadline target expected estimated promised "
                 "scheduled "
                 "sla valid expir* baseline birth* dob export* extract* *faellig fallig* faellig* "
                 "*termin *frist soll* "
                 "geburt* gultig* echeance prevu* limite naissance vencimiento vencimento previst* "
                 "prazo nacimiento "
                 "nascimento scadenza nascita verval* geboorte* zfbdt eindt faedt netdt") &&
             !has("plant");
    isPlan = isPlan || (has("requested") && has("deliver* ship*"));
    isDuration =
        has("duration *dauer duree duracion duracao durata *duur elapsed spent wait* "
            "processing handling lead "
            "cycle throughput service effort total hours minutes seconds bearbeitungs* "
            "durchlauf* warte* doorloop* taken talk handle hold wrap idle queue travel *aufwand");
    const bool isPriced = has(
        "amount* *betrag price *preis cost* *kosten value *wert total montant prix importe monto "
        "precio importo prezzo *bedrag *prijs valor preco wrbtr netwr netpr rmwwr gross net brutto "
        "netto sum *summe balance saldo fee charge tax vat mwst debit credit budget revenue spend");
    isRate = has("rate *kurs taux tasso percent* pct");
    isAmount = isPriced && !isRate && !has("weight *gewicht code days");
    isMoney = isAmount &&
              !has("local lc hw hauswahrung home base company group reporting eur usd gbp chf");
    isQuantity = isPriced || has("dmbtr quantity qty count *menge anzahl quantite cantidad "
                                 "quantita aantal quantidade age score");
    isCurrency =
        has("currency curr ccy *wahrung waehrung waers waerk devise moneda divisa valuta moeda") &&
        !isPriced && !has("local hauswahrung home base company group reporting rate");
    isOfProcess = has("process* proces prozess* proceso processo instance workflow ticket* "
                      "incident* issue dossier "
                      "expediente pratica");
    isId = isOfProcess || has("id ids key no nr num *number *nummer numero code ref reference "
                              "order po invoice request claim "
                              "application document item position line patient encounter auftrag "
                              "bestellung beleg rechnung commande "
                              "facture pedido factura ordine fattura factuur fatura ebeln ebelp "
                              "belnr vbeln posnr banfn aufnr objectid "
                              "documentkey orderid");
    isPartnerName = !isId && !isDate &&
                    has("vendor supplier customer client payee creditor debtor vendorname "
                        "suppliername customername lieferant kunde kreditor debitor fournisseur "
                        "proveedor fornitore leverancier klant");
    isOfParty = has("vendor* supplier* customer* client* company material* product* plant country "
                    "region department "
                    "team group account currency lieferant* kunde* fournisseur proveedor fornitore "
                    "leverancier* klant* zip postal gl *konto hkont saknr matnr lifnr kunnr center "
                    "centre kostenstelle type typ category class kind priority");
    isStatus = has("*status state statut estado stato");
    isOfParty = isOfParty || isStatus;
    isZone = has("tz timezone zeitzone fuseau tijdzone") || (has("zone") && isClock);
}

bool namesPerson(std::string_view name) {
    Words words = wordsOfName(name);
    if (words.size() > 1 && restOfWord(words.back(), "id name"))
        words.pop_back();
    if (words.empty())
        return false;
    const std::string& last = words.back();
    constexpr std::string_view people =
        "resource user actor person employee approver requester requestor buyer preparer purchaser "
        "creator reviewer submitter supervisor antragsteller wer owner clerk agent assignee "
        "manager "
        "who by author operator performer assignedto usnam ernam aenam uname *bearbeiter benutzer "
        "mitarbeiter erfasser ressource utilisateur responsable recurso usuario utilizador risorsa "
        "utente operatore gebruiker medewerker behandelaar";
    const std::string pair = words.size() > 1 ? concat(words[words.size() - 2], '-', last) : "";
    if (pair == "user-agent")
        return false;
    return restOfWord(last, people) ||
           restOfWord(restOfWord(last, "*id *name").value_or(""), people) ||
           // "By" in other languages, which alone could mean something else.
           (!pair.empty() && (restOfWord(last, "von durch par por da door") ||
                              restOfWord(pair, "assigned-to org-role org-group")));
}

bool labelsTotal(std::string_view text) {
    static const std::vector<std::string_view> labels =
        split("total,totals,grand total,subtotal,sum,summe,gesamt,gesamtsumme,ergebnis,"
              "gesamtergebnis,somme,total général,total general,totale,totaal,eindtotaal",
              ',');
    text = trimmed(text);
    removeSuffix(text, ":");
    return !text.empty() && !isAsciiDigit(text.back()) &&
           std::ranges::any_of(labels,
                               [&](std::string_view it) { return equalsIgnoringCase(it, text); });
}

} // namespace dltl::core
