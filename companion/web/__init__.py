"""The web app. Each part has its `views`, its forms, and a template folder of the same name."""
