package dev.arrestor.frontend.java.udf;

import java.util.List;

/** Bodies as people write them, each followed by its translation. An exact one ends in a star. */
final class Idioms {
  static final String MEMBERS =
      """
      static final int LOW = 10;
      static final long DAY_MILLIS = 24 * 60 * 60 * 1000L;
      static final String DIGITS = "\\\\d+";
      static final Pattern CODE = Pattern.compile("([a-z])(" + DIGITS + ")");
      static final DateTimeFormatter COMPACT = DateTimeFormatter.ofPattern("yyyyMMdd");
      static final Set<String> VOWELS = new HashSet<>(Arrays.asList("a", "e"));
      static final Set<String> SEEN = new HashSet<>(Arrays.asList("a"));
      static final double DRAWN = Math.random();
      static int calls = 0;
      static void reset() { calls = 0; SEEN.add("b"); LAST[0] = "b"; }
      static final String[] SIZES = {"S", "L"};
      static final String[] LAST = {"a"};
      static final Tidy TIDY = new Tidy();
      static class Tidy implements java.util.function.Function<String, String> { public String apply(String text) { return text.trim(); } }
      static class Tally { int seen; int next() { return ++seen; } }
      static long twice(long value) { return value * 2; }
      static boolean blank(String text) { return text == null || text.isEmpty(); }
      static int factorial(int k) { return k < 2 ? 1 : k * factorial(k - 1); }
      """;

  private static final String TEXT =
      """
      s == null ? "unknown" : s
        coalesce(s, 'unknown') *
      s != null && s.contains("-")
        s IS NOT NULL AND contains(s, '-') *
      s == null ? null : s.replace(".", "-")
        replace(s, '.', '-') *
      { if (s == null || s.length() == 0) { return null; } return s.replaceAll("\\\\s+", " "); }
        CASE WHEN s != '' THEN regexp_replace(s, '\\\\s+', ' ') END *
      { if (i == null) return "none"; if (i < LOW) return "low"; return "plenty"; }
        CASE WHEN i IS NULL THEN 'none' WHEN i < 10 THEN 'low' ELSE 'plenty' END *
      "a".equals(s) || "b".equals(s) ? 1 : 0
        CASE WHEN s IN ('a', 'b') THEN 1 ELSE 0 END *
      { if (s == null) s = ""; return "<" + s + ">"; }
        concat('<', coalesce(s, ''), '>') *
      blank(s) ? "none" : s
        CASE WHEN s IS NULL OR s = '' THEN 'none' ELSE s END *
      x == null || y == null || y == 0 ? null : x / y
        CASE WHEN y != 0 THEN x / y END *
      i == null ? null : twice(i)
        CAST(i AS BIGINT) * 2 *
      n == null ? null : n / DAY_MILLIS
        n DIV 86400000L *
      s != null && VOWELS.contains(s)
        s IS NOT NULL AND s IN ('a', 'e') *
      Optional.ofNullable(s).map(text -> text + "!").orElse("?")
        coalesce(concat(s, '!'), '?') *
      s.substring(0, 1).toUpperCase() + s.substring(1)
        concat(upper(substring(s, 1, 1)), substring(s, 2, length(s)))
      s.indexOf("b") != -1
        contains(s, 'b')
      s.matches("\\\\d+|abc")
        s RLIKE '^(?:\\\\d+|abc)\\\\z'
      { Matcher found = CODE.matcher(s); return found.find() ? found.group(2) : null; }
        CASE WHEN s RLIKE '([a-z])(\\\\d+)' THEN regexp_extract(s, '([a-z])(\\\\d+)', 2) END
      { switch (s) { case "a": case "b": return 1; case "abc": return 2; default: return 0; } }
        CASE WHEN s IN ('a', 'b') THEN 1 WHEN s = 'abc' THEN 2 ELSE 0 END
      switch (i) { case 1, 2 -> "few"; case 3 -> { yield "three"; } default -> "many"; }
        CASE WHEN i IN (1, 2) THEN 'few' WHEN i = 3 THEN 'three' ELSE 'many' END
      { String size = "M"; switch (i) { case 1: size = "S"; break; case 3: size = "L"; } return size; }
        CASE WHEN i = 1 THEN 'S' WHEN i = 3 THEN 'L' ELSE 'M' END
      { if (s.equals("a")) { if (t.startsWith("a")) return true; else return false; } return t.endsWith("c"); }
        CASE WHEN s = 'a' THEN startswith(t, 'a') ELSE endswith(t, 'c') END
      { try { return Integer.parseInt(s); } catch (NumberFormatException e) { return null; } }
        TRY_CAST(s AS INT)
      { double parsed; try { parsed = Double.parseDouble(s); } catch (Exception e) { parsed = 0; } return parsed; }
        coalesce(TRY_CAST(s AS DOUBLE), 0.0D)
      { try { return i / j; } catch (ArithmeticException e) { return 0; } }
        CASE WHEN j = 0 THEN 0 ELSE CAST(i DIV j AS INT) END
      { if (i < -100) throw new IllegalArgumentException("too cold"); return i % 7; }
        CASE WHEN i < -100 THEN raise_error('too cold') ELSE i % 7 END
      Math.round(x * 100) / 100.0
        floor(x * 100 + 0.5D) / 100.0D
      max(i, 0) * f
        CAST(greatest(i, 0) AS FLOAT) * f
      price.compareTo(BigDecimal.TEN) > 0
        price > 10BD
      String.format("%05d-%s", i, s)
        format_string('%05d-%s', i, s)
      { StringBuilder out = new StringBuilder(s); if (flag) out.append('-').append(i); return out.toString(); }
        CASE WHEN flag THEN concat(s, '-', CAST(i AS STRING)) ELSE s END
      date.toLocalDate().format(COMPACT)
        date_format(date, 'yyyyMMdd')
      day.getDayOfWeek() == DayOfWeek.SATURDAY || day.getDayOfWeek() == DayOfWeek.SUNDAY
        weekday(day) + 1 IN (6, 7)
      new Timestamp(new SimpleDateFormat("yyyy-MM-dd HH:mm:ss").parse(s).getTime())
        to_timestamp(s, 'yyyy-MM-dd HH:mm:ss')
      { try { return LocalDate.parse(s); } catch (DateTimeParseException e) { return null; } }
        to_date(try_to_timestamp(s, 'yyyy-MM-dd'))
      s.substring(s.lastIndexOf('-') + 1)
        substring_index(s, '-', -1)
      BigDecimal.valueOf(x).setScale(1, RoundingMode.HALF_UP).doubleValue()
        round(x, 1)
      switch (day.getDayOfWeek()) { case SATURDAY, SUNDAY -> "off"; default -> "on"; }
        CASE WHEN weekday(day) + 1 IN (6, 7) THEN 'off' ELSE 'on' END
      day.format(DateTimeFormatter.ofPattern("dd/MM/uuuu"))
        date_format(day, 'dd/MM/yyyy')
      { try { return Long.valueOf(s.trim()); } catch (NumberFormatException | NullPointerException e) { return 0L; } }
        coalesce(TRY_CAST(trim(s) AS BIGINT), 0L)
      s.split("-")[0]
        split(s, '-')[0]
      Arrays.stream(s.split("-")).map(String::trim).filter(part -> !part.isEmpty()).distinct().collect(Collectors.joining(";"))
        array_join(array_distinct(filter(transform(split(s, '-'), item -> trim(item)), part -> part != '')), ';')
      { for (int count : CollectionConverters.asJava(counts)) { if (count <= 0) return false; } return true; }
        forall(counts, count -> count > 0)
      { boolean hit = false; for (String word : s.split("-")) { if (word.equals(t)) { hit = true; break; } } return hit; }
        exists(split(s, '-'), word -> word <=> t)
      { boolean all = true; for (String word : s.split("-")) { all &= word.startsWith("a"); } return all; }
        forall(split(s, '-'), word -> startswith(word, 'a'))
      { int hits = 0; for (int k = 0; k < counts.size(); k++) { if (counts.apply(k) > 1) hits++; } return hits; }
        size(filter(counts, item -> item > 1))
      { long total = 0; for (int k = 0; k < counts.length(); k++) { total += counts.apply(k); } return total; }
        aggregate(counts, 0L, (total, item) -> total + item)
      { List<String> out = new ArrayList<>(); for (String word : CollectionConverters.asJava(words)) { if (word == null) continue; out.add(word + "!"); } return out; }
        transform(filter(words, word -> word IS NOT NULL), word -> concat(word, '!'))
      { String out = ""; scala.collection.Iterator<String> it = words.iterator(); while (it.hasNext()) { out = out.concat(it.next()); if (it.hasNext()) out = out.concat(s); } return out; }
        array_join(words, s)
      { StringBuilder out = new StringBuilder(); for (int k = 0; k < words.size(); k++) { if (k > 0) out.append(", "); out.append(words.apply(k)); } return out.toString(); }
        array_join(words, ', ')
      words.size() <= 1 ? words : words.distinct()
        CASE WHEN size(words) <= 1 THEN words ELSE array_distinct(words) END
      { Calendar at = Calendar.getInstance(); at.setTime(stamp); return at.get(Calendar.MONTH) + 100 * at.get(Calendar.DAY_OF_WEEK); }
        month(stamp) - 1 + 100 * dayofweek(stamp)
      DateTimeFormatter.ISO_INSTANT.format(Instant.ofEpochSecond(n).atZone(ZoneOffset.UTC))
        date_format(to_utc_timestamp(timestamp_seconds(n), current_timezone()), 'yyyy-MM-dd\\'T\\'HH:mm:ss\\'Z\\'')
      DateTimeFormatter.ISO_INSTANT.format(Instant.ofEpochMilli(n))
        replace(date_format(to_utc_timestamp(timestamp_millis(n), current_timezone()), 'yyyy-MM-dd\\'T\\'HH:mm:ss.SSS\\'Z\\''), '.000', '')
      day.getDayOfWeek().toString()
        upper(date_format(day, 'EEEE'))
      { StringBuilder out = new StringBuilder(); for (byte each : java.security.MessageDigest.getInstance("SHA-256").digest(s.getBytes("UTF-8"))) { out.append(String.format("%02x", each)); } return out.toString(); }
        sha2(CAST(s AS BINARY), 256)
      { try { Long.parseLong(s); return true; } catch (NumberFormatException e) { return false; } }
        TRY_CAST(s AS BIGINT) IS NOT NULL
      { try { return Long.valueOf(s); } catch (NumberFormatException e) { System.out.print(""); return null; } }
        TRY_CAST(s AS BIGINT)
      Stream.of(s.split("-")).map(TIDY).filter(part -> !new Tidy().apply(part).isEmpty()).count()
        CAST(size(filter(transform(split(s, '-'), item -> trim(item)), part -> trim(part) != '')) AS BIGINT)
      CollectionConverters.asJava(counts).stream().mapToLong(count -> count).sum()
        aggregate(transform(counts, count -> CAST(count AS BIGINT)), 0L, (total, item) -> total + item)
      CollectionConverters.asJava(counts).stream().mapToInt(Integer::intValue).max().orElse(0)
        coalesce(array_max(counts), 0)
      { List<String> all = new ArrayList<>(); all.addAll(CollectionConverters.asJava(words)); all.add(s); Collections.sort(all); return all; }
        sort_array(array_append(concat(array(), words), s))
      value + "!"
        concat(CAST(value AS STRING), '!')
      { SimpleDateFormat hours = new SimpleDateFormat("HH"); hours.setTimeZone(TimeZone.getTimeZone("GMT")); return hours.format(stamp); }
        date_format(to_utc_timestamp(stamp, current_timezone()), 'HH')
      SIZES[i % 2]
        array('S', 'L')[i % 2]
      words.contains("a")
        coalesce(array_contains(words, 'a'), FALSE)
      value instanceof String text && text.startsWith("a")
        typeof(value) = 'string' AND value IS NOT NULL AND startswith(value, 'a') *
      """;

  static final List<String> BODIES = TEXT.lines().filter(line -> !line.startsWith(" ")).toList();
  static final List<String> TRANSLATIONS =
      TEXT.lines().filter(line -> line.startsWith(" ")).map(String::strip).toList();

  private Idioms() {}
}
