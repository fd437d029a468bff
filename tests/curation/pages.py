from html.parser import HTMLParser


def inputs_of(page):
    """The name and value of every input, as a browser that was left on this page would send them."""
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tag == "input" and found.append(dict(attributes))
    parser.feed(page.text)
    return {each["name"]: each.get("value", "") for each in found if "name" in each}
