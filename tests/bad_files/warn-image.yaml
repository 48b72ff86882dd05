format: 1
name: A picture that is not there
extends: bitwa-na-morzu
components:
  ships:
    list:
      sloop: {image: art/slop.png}
